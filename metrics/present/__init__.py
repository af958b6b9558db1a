"""Sentences, tables and charts as blocks, and their forms in HTML and in a terminal."""
