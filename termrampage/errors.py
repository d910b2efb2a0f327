"""The one error that users see."""


class UserError(Exception):
    """Something that the user can put right. It is shown without a traceback, and exits 1.

    The message names the file, the place, the cause and the cure.
    """
