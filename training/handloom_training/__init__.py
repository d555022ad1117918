"""Trains Handloom's DetNet and KeyNet on the samples that `handloom dataset` makes."""


class BadInputError(Exception):
    """A fault in what the user gave. Its message is one line that names the file and the cause."""
