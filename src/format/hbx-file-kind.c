#include "hbx-file-kind.h"

#include <glib/gi18n.h>
#include <string.h>

#include "hbx-error.h"
#include "hbx-text.h"

static const struct {
  const char *text;
  HbxFileKind kind;
} signatures[] = {
  { "Gamebryo", HBX_FILE_MESH },
  { "NetImmerse", HBX_FILE_MESH },
  { "TES4", HBX_FILE_PLUGIN },
  { "TES3", HBX_FILE_PLUGIN },
}, endings[] = {
  { ".nif", HBX_FILE_MESH },         { ".esp", HBX_FILE_PLUGIN },
  { ".esm", HBX_FILE_PLUGIN },       { ".esl", HBX_FILE_PLUGIN },
  { ".esp.ghost", HBX_FILE_PLUGIN }, { ".esm.ghost", HBX_FILE_PLUGIN },
  { ".esl.ghost", HBX_FILE_PLUGIN },
};

HbxFileKind
hbx_file_kind_detect (const HbxSource *source, GError **error)
{
  char start[16] = "";
  gsize size = MIN (hbx_source_get_size (source), sizeof start - 1);

  if (!hbx_source_read (source, 0, start, size, error))
    return HBX_FILE_NONE;
  for (gsize i = 0; i < G_N_ELEMENTS (signatures); i++)
    if (g_str_has_prefix (start, signatures[i].text))
      return signatures[i].kind;

  if (size == 0)
    hbx_fail (error, HBX_ERROR_DAMAGED, _ ("the file is empty"));
  else
    hbx_fail (error, HBX_ERROR_UNSUPPORTED,
              _ ("not a mesh or a plugin: the file does not start with a NIF or TES4 header"));
  return HBX_FILE_NONE;
}

HbxFileKind
hbx_file_kind_from_name (const char *name)
{
  gsize length = strlen (name);

  for (gsize i = 0; i < G_N_ELEMENTS (endings); i++) {
    gsize tail = strlen (endings[i].text);

    if (length >= tail && g_ascii_strcasecmp (name + length - tail, endings[i].text) == 0)
      return endings[i].kind;
  }
  return HBX_FILE_NONE;
}

char *
hbx_file_kind_complete_name (HbxFileKind kind, const char *path, const char *former)
{
  const char *extension = kind == HBX_FILE_MESH ? "nif" : "esp";

  if (g_regex_match_simple ("\\.[A-Za-z][A-Za-z0-9]*$", path, G_REGEX_RAW, 0))
    return g_strdup (path);
  if (kind == HBX_FILE_PLUGIN && hbx_text_matches ("*.esm", former))
    extension = "esm";
  if (kind == HBX_FILE_PLUGIN && hbx_text_matches ("*.esl", former))
    extension = "esl";
  return g_strconcat (path, g_str_has_suffix (path, ".") ? "" : ".", extension, NULL);
}
