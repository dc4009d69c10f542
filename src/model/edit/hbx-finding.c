#include "hbx-finding.h"

#include <glib/gi18n.h>

#include "hbx-json-writer.h"

const char *
hbx_severity_get_name (HbxSeverity severity)
{
  static const char *const names[] = { N_ ("error"), N_ ("warning"), N_ ("note"),
                                       N_ ("not checked") };

  return names[severity];
}

static void
clear_finding (gpointer data)
{
  g_free (((HbxFinding *) data)->message);
}

GArray *
hbx_findings_new (void)
{
  GArray *findings = g_array_new (FALSE, FALSE, sizeof (HbxFinding));

  g_array_set_clear_func (findings, clear_finding);
  return findings;
}

HbxFinding *
hbx_findings_add (GArray *findings, HbxRule rule, HbxSeverity severity, const char *format, ...)
{
  HbxFinding finding = {
    rule, severity, .record = -1, .part = -1, .body = G_MAXUINT32, .block = G_MAXUINT32, .index = -1
  };
  va_list args;

  va_start (args, format);
  finding.message = g_strdup_vprintf (format, args);
  va_end (args);
  g_array_append_val (findings, finding);
  return &g_array_index (findings, HbxFinding, findings->len - 1);
}

static void
append_finding (GString *out, const HbxFinding *finding)
{
  hbx_json_begin_object (out, NULL);
  hbx_json_add_string (out, "rule", hbx_rule_get_name (finding->rule));
  if (finding->severity != HBX_SEVERITY_UNCHECKED)
    hbx_json_add_string (out, "severity", hbx_severity_get_name (finding->severity));
  hbx_json_add_string (out, "message", finding->message);
  if (finding->record >= 0) {
    g_autofree char *form_id = g_strdup_printf ("%08X", finding->form_id);

    hbx_json_add_string (out, "form_id", form_id);
    if (finding->part >= 0)
      hbx_json_add_integer (out, "part", finding->part);
    else
      hbx_json_add_number (out, "part", NULL);
  }
  if (finding->body != G_MAXUINT32) {
    hbx_json_add_integer (out, "body", finding->body);
    if (finding->block != G_MAXUINT32)
      hbx_json_add_integer (out, "block", finding->block);
    if (finding->index >= 0)
      hbx_json_add_integer (out, "index", finding->index);
    hbx_json_add_boolean (out, "fixable", finding->fixable);
  }
  if (finding->field != NULL)
    hbx_json_add_string (out, "field", finding->field);
  hbx_json_end_object (out);
}

void
hbx_findings_append_json (GString *out, const GArray *findings)
{
  for (int unchecked = 0; unchecked <= 1; unchecked++) {
    hbx_json_begin_array (out, unchecked ? "not_checked" : "findings");
    for (guint i = 0; i < findings->len; i++)
      if ((g_array_index (findings, HbxFinding, i).severity == HBX_SEVERITY_UNCHECKED) == unchecked)
        append_finding (out, &g_array_index (findings, HbxFinding, i));
    hbx_json_end_array (out);
  }
}
