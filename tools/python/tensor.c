/* The class Tensor: a constant's data where it lies, through the buffer protocol. */
#include "tools/python/handle.h"

typedef struct {
    PyObject base;
    irk_py_module *owner;
    irk_tensor tensor;
    char *booleans; /* Packed ones with a byte each, made when they are first asked for. */
    const char *format;
    Py_ssize_t item_size;
    Py_ssize_t size;
    int rank;
    Py_ssize_t shape[PyBUF_MAX_NDIM];
    Py_ssize_t strides[PyBUF_MAX_NDIM];
} tensor_object;

/* By the size in bytes; NULL if there is none. */
static const char *integer_format(size_t size, bool is_signed) {
    static const char *const formats[][2] = {
        [1] = {"B", "b"}, [2] = {"H", "h"}, [4] = {"I", "i"}, [8] = {"Q", "q"}};
    return size < IRK_COUNT_OF(formats) ? formats[size][is_signed] : NULL;
}

static const char *float_format(irk_float_format format, bool is_complex) {
    switch (format) {
    case IRK_F16:
        return is_complex ? NULL : "e";
    case IRK_F32:
        return is_complex ? "Zf" : "f";
    case IRK_F64:
        return is_complex ? "Zd" : "d";
    default:
        return NULL;
    }
}

/* An element that Python has no format for shows as its bits, or else gives NULL. */
static const char *format_of(irk_module *module, irk_type element, size_t size) {
    bool is_complex = irk_type_kind(module, element) == IRK_TYPE_COMPLEX;
    irk_float_format format;
    bool is_float = irk_type_float_format(module, irk_type_element(module, element), &format);
    if (is_float && float_format(format, is_complex)) {
        return float_format(format, is_complex);
    }
    if (is_complex) {
        return NULL;
    }
    uint32_t width = irk_type_width(module, element);
    bool is_signed = !is_float && width == 8 * size && irk_type_signedness(module, element) != IRK_UNSIGNED;
    return width == 1 ? "?" : integer_format(size, is_signed);
}

static void lay_out_as_bytes(tensor_object *self) {
    self->tensor.is_packed = self->tensor.is_splat = false;
    self->format = "B";
    self->item_size = self->strides[0] = self->rank = 1;
    self->size = self->shape[0] = (Py_ssize_t)self->tensor.bytes.size;
}

/* False if the size overflows, as that of a splat may. */
static bool lay_out_dimensions(tensor_object *self, irk_module *module) {
    self->size = (Py_ssize_t)self->tensor.element_size;
    for (uint32_t i = irk_type_rank(module, self->tensor.type); i-- > 0;) {
        self->shape[i] = irk_type_dimension(module, self->tensor.type, i);
        self->strides[i] = self->tensor.is_splat ? 0 : self->size;
        if (__builtin_mul_overflow(self->size, self->shape[i], &self->size)) {
            return false;
        }
    }
    return true;
}

static irk_status lay_out(irk_py_call *call) {
    tensor_object *self = call->arguments;
    const irk_tensor *tensor = &self->tensor;
    uint32_t rank = irk_type_rank(call->module, tensor->type);
    if (!tensor->element_size) {
        lay_out_as_bytes(self);
        return IRK_OK;
    }
    if (rank >= PyBUF_MAX_NDIM || !lay_out_dimensions(self, call->module)) {
        return irk_py_refuse(call, "the constant has too many dimensions or elements for a buffer");
    }
    self->rank = (int)rank;
    self->item_size = (Py_ssize_t)tensor->element_size;
    self->format =
        format_of(call->module, irk_type_element(call->module, tensor->type), tensor->element_size);
    if (!self->format) {
        self->format = "B";
        self->shape[self->rank] = self->item_size;
        self->item_size = self->strides[self->rank++] = 1;
    }
    return IRK_OK;
}

PyObject *irk_py_tensor_create(irk_py_module *owner, const irk_tensor *tensor) {
    tensor_object *self = irk_py_allocate(owner->context, IRK_PY_TENSOR);
    if (!self) {
        return NULL;
    }
    self->owner = irk_py_keep(owner);
    self->tensor = *tensor;
    return irk_py_run_to_make(self, (irk_py_call){lay_out, self, .owner = owner});
}

static void destroy(PyObject *object) {
    tensor_object *self = (tensor_object *)object;
    PyMem_Free(self->booleans);
    Py_DECREF((PyObject *)self->owner);
    irk_py_free(self);
}

/* NULL if memory ran out. */
static const char *data_of(tensor_object *self) {
    const irk_tensor *tensor = &self->tensor;
    if (!tensor->is_packed) {
        return tensor->bytes.size ? tensor->bytes.data : "";
    }
    if (!self->booleans) {
        uint64_t count = tensor->is_splat ? IRK_MIN(tensor->count, 1U) : tensor->count;
        self->booleans = PyMem_Malloc(count);
        for (uint64_t i = 0; i < count && self->booleans; i++) {
            self->booleans[i] = irk_tensor_element(tensor, i).data[0];
        }
    }
    return self->booleans;
}

static bool asks_for(int flags, int request) {
    return (flags & request) == request;
}

/* Why a view with all its fields cannot serve the request, or NULL. */
static const char *objection_to(const Py_buffer *view, int flags) {
    if (asks_for(flags, PyBUF_WRITABLE)) {
        return "a module's constants are read-only";
    }
    if (asks_for(flags, PyBUF_F_CONTIGUOUS) && !PyBuffer_IsContiguous(view, 'F')) {
        return "a module's constants are in row-major order";
    }
    bool needs_one_piece = !asks_for(flags, PyBUF_STRIDES) || asks_for(flags, PyBUF_C_CONTIGUOUS) ||
                           asks_for(flags, PyBUF_ANY_CONTIGUOUS);
    return needs_one_piece && !PyBuffer_IsContiguous(view, 'C') ? "a splat is not contiguous" : NULL;
}

static void leave_out_unasked(Py_buffer *view, int flags) {
    view->format = asks_for(flags, PyBUF_FORMAT) ? view->format : NULL;
    view->strides = asks_for(flags, PyBUF_STRIDES) ? view->strides : NULL;
    if (!asks_for(flags, PyBUF_ND)) {
        view->ndim = 1;
        view->shape = NULL;
    }
}

static int get_buffer(PyObject *object, Py_buffer *view, int flags) {
    tensor_object *self = (tensor_object *)object;
    *view = (Py_buffer){.buf = (void *)data_of(self),
                        .len = self->size,
                        .itemsize = self->item_size,
                        .readonly = true,
                        .ndim = self->rank,
                        .format = (char *)self->format,
                        .shape = self->rank ? self->shape : NULL,
                        .strides = self->rank ? self->strides : NULL};
    const char *objection =
        view->buf ? objection_to(view, flags) : "there is no memory to unpack the booleans";
    if (objection) {
        PyErr_SetString(PyExc_BufferError, objection);
        return -1;
    }
    leave_out_unasked(view, flags);
    view->obj = Py_NewRef(object);
    return 0;
}

static PyObject *get_type(PyObject *object, void *Py_UNUSED(closure)) {
    const tensor_object *self = (tensor_object *)object;
    return irk_py_handle_create(self->owner, (irk_py_part){IRK_PY_TYPE, self->tensor.type.id, NULL});
}

static PyObject *repr(PyObject *self) {
    PyObject *type = get_type(self, NULL);
    PyObject *text = type ? PyUnicode_FromFormat("<irkit.Tensor %S>", type) : NULL;
    Py_XDECREF(type);
    return text;
}

static PyGetSetDef properties[] = {
    {"type", get_type, NULL, "Its builtin type, also if it is a dialect's attribute.", NULL},
    {0},
};

static PyType_Slot slots[] = {
    {Py_tp_dealloc, destroy},
    {Py_bf_getbuffer, get_buffer},
    {Py_tp_getset, properties},
    {Py_tp_repr, repr},
    {0},
};

const PyType_Spec irk_py_tensor_spec = {"irkit.Tensor", sizeof(tensor_object), 0, IRK_PY_SEALED, slots};
