view_sources += files(
)
