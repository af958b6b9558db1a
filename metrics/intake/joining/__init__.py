"""Several files, or the models of a long table, made into one table with a row for each observation."""
