"""ROC, precision-recall, gain and lift."""
