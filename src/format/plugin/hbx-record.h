/* The framing that all of a plugin shares: headers, subrecords and compression. */
#pragma once

#include "hbx-game.h"

#define HBX_SIGNATURE_SIZE 4
/* Of a record and of a group alike. */
#define HBX_HEADER_SIZE 24
/* The most that one record may inflate to. Real Body Part Data is a few kilobytes. */
#define HBX_RECORD_MAX_SIZE (4 << 20)
#define HBX_RECORD_MAX_SUBRECORDS 16384

#define HBX_RECORD_DELETED 0x20
#define HBX_RECORD_COMPRESSED 0x40000

typedef struct {
  char signature[HBX_SIGNATURE_SIZE];
  guint32 size; /* as read: of a record's data, or of a whole group */
  guint32 flags;
  guint32 form_id;
  guint32 revision;
  guint16 form_version;
  guint16 revision_extra;
} HbxRecordHeader;

typedef struct {
  char signature[HBX_SIGNATURE_SIZE];
  GBytes *data;
  gboolean extended;   /* an XXXX gave its length, whether it needed one or not */
  guint16 idle_length; /* then, what its own length field held */
  int part;            /* the index of the body part that it belongs to, or -1 */
} HbxSubrecord;

static inline gboolean
hbx_signature_is (const void *signature, const char *expected)
{
  return memcmp (signature, expected, HBX_SIGNATURE_SIZE) == 0;
}

/* The place of @signature in @list, which is signatures run together, or -1. */
int hbx_signature_find (const void *signature, const char *list);

HbxRecordHeader hbx_record_header_new (const char *signature, HbxGame game, guint32 form_id);
HbxRecordHeader hbx_record_header_load (const guint8 at[HBX_HEADER_SIZE]);

void hbx_append_bytes (GByteArray *out, GBytes *bytes);
/* Appends @header, with the size of @data in place of its own, and then @data. */
void hbx_record_append (GByteArray *out, const HbxRecordHeader *header, GBytes *data);

/* @place and @offset, here and below, say where the data is, for messages. */
GBytes *hbx_record_inflate (GBytes *stored, const char *place, guint64 offset,
                            GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* The data of @item, which starts with @header, inflated if it is compressed. */
GBytes *hbx_record_dup_data (const HbxRecordHeader *header, GBytes *item, const char *place,
                             guint64 offset, GError **error) G_GNUC_WARN_UNUSED_RESULT;
GBytes *hbx_record_deflate (GBytes *plain);

/* An empty array of HbxSubrecord that owns each one's data. */
GArray *hbx_subrecords_new (void);
GArray *hbx_subrecords_decode (GBytes *data, const char *place, guint64 offset,
                               GError **error) G_GNUC_WARN_UNUSED_RESULT;
GBytes *hbx_subrecords_encode (const GArray *subrecords);
/* Copies @data into a new subrecord at the end. */
void hbx_subrecords_add (GArray *subrecords, const char *signature, const void *data, gsize size);
