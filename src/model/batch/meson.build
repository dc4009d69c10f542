model_sources += files(
  'hbx-alterations-mesh.c',
  'hbx-alterations.c',
  'hbx-batch-operation.c',
  'hbx-batch-plan.c',
  'hbx-batch-write.c',
  'hbx-batch.c',
  'hbx-journal.c',
)
