#include "hbx-file-kind.h"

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
  { "BSA", HBX_FILE_ARCHIVE },
  { "BTDX", HBX_FILE_ARCHIVE },
}, endings[] = {
  { ".nif", HBX_FILE_MESH },         { ".esp", HBX_FILE_PLUGIN },
  { ".esm", HBX_FILE_PLUGIN },       { ".esl", HBX_FILE_PLUGIN },
  { ".esp.ghost", HBX_FILE_PLUGIN }, { ".esm.ghost", HBX_FILE_PLUGIN },
  { ".esl.ghost", HBX_FILE_PLUGIN }, { ".bsa", HBX_FILE_ARCHIVE },
  { ".ba2", HBX_FILE_ARCHIVE },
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

  /* Morrowind's archives start with their version alone. */
  if (size >= 12 && memcmp (start, "\0\1\0\0", 4) == 0)
    return HBX_FILE_ARCHIVE;
  if (size == 0)
    hbx_fail (error, HBX_ERROR_DAMAGED, _ ("the file is empty"));
  else
    hbx_fail (error, HBX_ERROR_UNSUPPORTED,
              _ ("not a mesh, plugin or archive: the file does not start with a NIF, TES4, BSA "
                 "or BA2 header"));
  return HBX_FILE_NONE;
}

HbxFileKind
hbx_file_kind_detect_editable (const HbxSource *source, GError **error)
{
  HbxFileKind kind = hbx_file_kind_detect (source, error);

  if (kind != HBX_FILE_ARCHIVE)
    return kind;
  hbx_fail (error, HBX_ERROR_UNSUPPORTED,
            _ ("this is an archive, where a mesh or a plugin is needed"));
  return HBX_FILE_NONE;
}

HbxFileKind
hbx_file_kind_of_path (const char *path)
{
  g_autoptr (HbxSource) source = hbx_source_new_for_path (path, NULL);

  return source != NULL ? hbx_file_kind_detect (source, NULL) : HBX_FILE_NONE;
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
