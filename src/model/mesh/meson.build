model_sources += files()
