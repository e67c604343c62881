while eval("False"):
    pass
