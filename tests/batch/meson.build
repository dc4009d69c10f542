test('batch', executable('test-batch', 'test-batch.c', dependencies: support_dep),
     suite: 'batch', kwargs: test_options)
if with_scripts
  test('dry-run', python, args: files('test_dry_run.py'), depends: cli, suite: 'batch',
       kwargs: test_options)
endif
