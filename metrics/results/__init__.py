"""Lazy results: the sentences, tables and figures that pages, command and notebooks share."""
