"""The errors that fonttag reports to people. Each message is one line that names the cause."""


class FonttagError(Exception):
    """A job could not be done."""


class UsageError(FonttagError):
    """The call or the query is wrong."""


class FontError(FonttagError):
    """A font cannot be read or drawn."""


class ModelError(FonttagError):
    """A model is missing, damaged or made for another job."""


class LibraryError(FonttagError):
    """The library cannot be read or written."""


def describe_error(error: BaseException) -> str:
    return str(error) if isinstance(error, FonttagError) else f"{type(error).__name__}: {error}"
