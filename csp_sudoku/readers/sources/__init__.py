"""From a path to lines of text: the files of a folder, archives, and decoding."""
