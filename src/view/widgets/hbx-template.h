/* The one way in which a widget's class gets its GtkBuilder template. */
#pragma once

#include <gtk/gtk.h>

/* G_DEFINE_FINAL_TYPE for a widget whose instances need nothing but their template. */
#define HBX_DEFINE_TEMPLATE_TYPE(Type, prefix, PARENT)                                             \
  G_DEFINE_FINAL_TYPE (Type, prefix, PARENT)                                                       \
  static void prefix##_init (struct _##Type *self)                                                 \
  {                                                                                                \
    gtk_widget_init_template (GTK_WIDGET (self));                                                  \
  }

/* Gives @klass the template in the file @name. Any further arguments are the types of Hitbox's own
 * that it names, which GtkBuilder cannot find until they are registered. */
#define HBX_TEMPLATE(klass, name, ...)                                                             \
  ((void) (const GType[]){ G_TYPE_NONE, __VA_ARGS__ },                                             \
   gtk_widget_class_set_template_from_resource (GTK_WIDGET_CLASS (klass),                          \
                                                "/dev/hitbox/Hitbox/" name))

/* Fills each of these members of the struct @Type with the object that has its name as an ID. */
#define HBX_TEMPLATE_CHILDREN(klass, Type, ...) HBX_EACH (HBX_BIND_CHILD, klass, Type, __VA_ARGS__)

/* Lets the template name each of these functions. */
#define HBX_TEMPLATE_CALLBACKS(klass, ...) HBX_EACH (HBX_BIND_CALLBACK, klass, , __VA_ARGS__)

/* clang-format off */
#define HBX_BIND_CHILD(klass, Type, ...) \
  __VA_OPT__ (gtk_widget_class_bind_template_child (GTK_WIDGET_CLASS (klass), Type, __VA_ARGS__);)
#define HBX_BIND_CALLBACK(klass, Type, ...) \
  __VA_OPT__ (gtk_widget_class_bind_template_callback (GTK_WIDGET_CLASS (klass), __VA_ARGS__);)

/* Applies the macro @f to each of up to sixteen names. One more is a syntax error. */
#define HBX_EACH(f, k, T, ...) HBX_EACH_16 (f, k, T, __VA_ARGS__, , , , , , , , , , , , , , , , )
#define HBX_EACH_16(f, k, T, a, b, c, d, e, g, h, i, j, l, m, n, o, p, q, r, extra, ...) \
  f (k, T, a) f (k, T, b) f (k, T, c) f (k, T, d) f (k, T, e) f (k, T, g) f (k, T, h) f (k, T, i) \
  f (k, T, j) f (k, T, l) f (k, T, m) f (k, T, n) f (k, T, o) f (k, T, p) f (k, T, q) f (k, T, r) \
  extra (void) 0
/* clang-format on */
