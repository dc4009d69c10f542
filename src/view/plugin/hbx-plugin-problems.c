#include "hbx-plugin-problems.h"

struct _HbxPluginProblems {
  GtkBox parent_instance;
};

G_DEFINE_FINAL_TYPE (HbxPluginProblems, hbx_plugin_problems, GTK_TYPE_BOX)

void
hbx_plugin_problems_bind (HbxPluginProblems *self, HbxPluginDocument *document)
{
}

static void
hbx_plugin_problems_class_init (HbxPluginProblemsClass *klass)
{
}

static void
hbx_plugin_problems_init (HbxPluginProblems *self)
{
}
