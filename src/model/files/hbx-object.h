/* What GObject classes and their lists do alike. */
#pragma once

#include <gio/gio.h>

/* Gives @klass a signal that returns nothing, and returns its ID. Any further arguments are the
 * types of its parameters. */
#define HBX_SIGNAL(klass, name, ...)                                                               \
  g_signal_newv (name, G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, NULL, NULL, NULL, NULL,       \
                 G_TYPE_NONE, sizeof ((GType[]){ 0, __VA_ARGS__ }) / sizeof (GType) - 1,           \
                 (GType[]){ 0, __VA_ARGS__ } + 1)

/* Calls @method with @self, and then the signal's parameters, for as long as @self lives. */
#define HBX_CONNECT(source, signal, method, self)                                                  \
  g_signal_connect_object (source, signal, G_CALLBACK (method), self, G_CONNECT_SWAPPED)

/* The item of a @list that keeps its items alive, without a new reference. NULL past the end. */
gpointer hbx_list_peek (gpointer list, guint position);

/* Appends @item, and takes the reference to it. */
void hbx_list_take (GListStore *store, gpointer item);

/* Makes @store list @items. Items at either end that are @equal to their successors are kept, and
 * with them a view's selection and scroll position. */
void hbx_list_replace (GListStore *store, const GPtrArray *items, GEqualFunc equal);
