"""The tests mirror the package. Those marked `@law` are also the exercises' tutor."""
