"""The lessons and the glossary. Simulated data goes through the same formulas, findings and charts as a user's."""
