"""The parts of the Learn and Glossary pages."""
