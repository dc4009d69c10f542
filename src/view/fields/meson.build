sources = files(
  'hbx-field-advice.c',
  'hbx-field-cells.c',
  'hbx-field-choices.c',
  'hbx-field-row.c',
  'hbx-field-section.c',
  'hbx-field-view.c',
  'hbx-paste-form.c',
)
