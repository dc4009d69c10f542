#include "hbx-cli.h"
#include "hbx-load-order.h"
#include "hbx-plugin-document.h"

gboolean
hbx_cli_read (const HbxArguments *arguments, const HbxInput *input, HbxContents *contents,
              GError **error)
{
  if (!hbx_contents_read (contents, input, arguments->game, error))
    return FALSE;
  hbx_contents_set_text (contents, input->path, arguments->text,
                         (const char *const *) arguments->data);
  return TRUE;
}

HbxDocument *
hbx_cli_open (const HbxArguments *arguments, const HbxInput *input, GError **error)
{
  HbxDocument *document = hbx_document_open_input (input, arguments->game, NULL, error);

  if (HBX_IS_PLUGIN_DOCUMENT (document)) {
    HbxPluginDocument *plugin = HBX_PLUGIN_DOCUMENT (document);
    g_autoptr (HbxStrings) strings = NULL;

    hbx_plugin_document_set_text_choice (plugin, arguments->text);
    strings = hbx_strings_load_for (hbx_plugin_document_get_plugin (plugin), input->path,
                                    hbx_plugin_document_get_text_context (plugin),
                                    (const char *const *) arguments->data);
    hbx_plugin_document_set_strings (plugin, strings);
  }
  return document;
}
