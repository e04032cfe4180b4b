func.func private @loop()
