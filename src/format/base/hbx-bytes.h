/* Little-endian numbers at any alignment. The caller has checked the bounds. */
#pragma once

#include <glib.h>
#include <string.h>

#define HBX_DEFINE_NUMBER(name, Type, Bits, swap)                                                  \
  static inline Type hbx_load_##name (const guint8 *at)                                            \
  {                                                                                                \
    Bits bits;                                                                                     \
    Type value;                                                                                    \
    memcpy (&bits, at, sizeof bits);                                                               \
    bits = swap (bits);                                                                            \
    memcpy (&value, &bits, sizeof value);                                                          \
    return value;                                                                                  \
  }                                                                                                \
  static inline void hbx_store_##name (guint8 *at, Type value)                                     \
  {                                                                                                \
    Bits bits;                                                                                     \
    memcpy (&bits, &value, sizeof bits);                                                           \
    bits = swap (bits);                                                                            \
    memcpy (at, &bits, sizeof bits);                                                               \
  }                                                                                                \
  static inline void hbx_append_##name (GByteArray *array, Type value)                             \
  {                                                                                                \
    guint8 bytes[sizeof value];                                                                    \
    hbx_store_##name (bytes, value);                                                               \
    g_byte_array_append (array, bytes, sizeof bytes);                                              \
  }

/* Each defines hbx_load_NAME (at), hbx_store_NAME (at, value) and hbx_append_NAME (array, value).
 */
HBX_DEFINE_NUMBER (u8, guint8, guint8, (guint8))
HBX_DEFINE_NUMBER (u16, guint16, guint16, GUINT16_TO_LE)
HBX_DEFINE_NUMBER (u32, guint32, guint32, GUINT32_TO_LE)
HBX_DEFINE_NUMBER (u64, guint64, guint64, GUINT64_TO_LE)
HBX_DEFINE_NUMBER (i32, gint32, guint32, GUINT32_TO_LE)
HBX_DEFINE_NUMBER (f32, float, guint32, GUINT32_TO_LE)
