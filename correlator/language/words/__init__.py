"""What is known about words: stems, dictionaries and the editable vocabularies."""
