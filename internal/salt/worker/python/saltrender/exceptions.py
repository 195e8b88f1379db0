"""salt.exceptions. Those of its classes that add nothing to SaltException are made when they are asked for."""


class SaltException(Exception):
    def __init__(self, message=""):
        self.message = self.strerror = str(message)
        super().__init__(self.message)


class CommandExecutionError(SaltException):
    def __init__(self, message="", info=None):
        self.error, self.info = str(message), info
        super().__init__(message)


class SaltInvocationError(SaltException, TypeError):
    pass


class SaltRenderError(SaltException):
    def __init__(self, message, line_num=None, buf="", marker="", trace=None):
        self.error, self.line_num = message, line_num
        super().__init__(message)


def __getattr__(name):
    if not name[0].isupper():
        raise AttributeError(name)
    base = SaltException
    if name in ("ArgumentValueError", "CheckError", "CodePageError", "InvalidConfigError", "InvalidEntityError"):
        base = CommandExecutionError
    elif name.startswith("SaltCloud") and name != "SaltCloudException":
        base = globals().get("SaltCloudException") or __getattr__("SaltCloudException")
    return globals().setdefault(name, type(name, (base,), {}))
