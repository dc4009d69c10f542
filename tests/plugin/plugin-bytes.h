/* Plugins put together byte by byte, without the writer under test. Each function takes the
 * arrays that it is given, so calls nest. */
#pragma once

#include "hbx-bptd.h"

#define PART_TAIL "BPNT=|BPNI=|BPND|NAM1=|NAM4=|NAM5#"
#define NAMED(name) "BPTN=" name "|BPNN=Bip01 " name "|" PART_TAIL
#define UNNAMED(node) "BPNN=" node "|" PART_TAIL

/* Subrecords between '|': "EDID=text" is terminated, "NAM5#0A0B" is hexadecimal, a bare "BPND" is
 * as many bytes as the schema says, which count up from 1, and "!" copies the hexadecimal after it
 * with no framing. */
GByteArray *make_subrecords (const char *description);
/* With the compressed flag, the stream is stored blocks, which the product never writes. */
GByteArray *make_record (const char *signature, guint32 form_id, guint32 flags,
                         const char *description);
/* @contents may be NULL. */
GByteArray *make_group (const char *label, GByteArray *contents);
/* @masters is subrecords, as above. */
GByteArray *make_header (float version, guint16 form_version, guint32 flags, guint32 count,
                         guint32 next_id, const char *masters);
/* A New Vegas header with one master. */
GByteArray *make_vegas_header (guint32 count, guint32 next_id);
GByteArray *join_all (GByteArray *first, ...) G_GNUC_NULL_TERMINATED;
#define JOIN(...) join_all (__VA_ARGS__, NULL)
#define FILE_OF(...) g_byte_array_free_to_bytes (JOIN (__VA_ARGS__))

/* These assert success. */
HbxBptd *decode_record (guint32 flags, const char *description);
void set_field (HbxBptd *record, int part, const char *key, const char *text);
void assert_field (const HbxBptd *record, int part, const char *key, const char *expected);
/* That @record encodes to what decode_record() would read for the same arguments. */
void assert_record (const HbxBptd *record, guint32 flags, const char *description);
