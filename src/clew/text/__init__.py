"""Users' text: decoding it, tidying it, and quoting it back."""

from clew.text.decoding import chunks as chunks
from clew.text.decoding import decode as decode
from clew.text.decoding import decode_list as decode_list
from clew.text.decoding import read as read
from clew.text.phrases import counted as counted
from clew.text.phrases import excerpt as excerpt
from clew.text.phrases import listed as listed
from clew.text.source import Text as Text
from clew.text.source import of as of
from clew.text.source import plain as plain
