"""Speed and accuracy beside scikit-learn and NLTK. The package needs neither."""
