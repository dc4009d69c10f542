/* The longest turn of the main loop while the setup in a folder opens and is worked on. */
#include <stdio.h>

#include "hbx-folder-page.h"
#include "hbx-settings.h"
#include "hbx-setup-flow.h"
#include "hbx-view-test.h"
#include "stalls.h"

static HbxWindow *window;
static HbxFolder *folder;
static gint64 finished;

static HbxOpenSetup *
get_setup (void)
{
  return hbx_tab_get_setup (hbx_window_get_current_tab (window));
}

static gboolean
is_idle (void)
{
  return FALSE;
}

static gboolean
is_busy (void)
{
  gboolean busy = get_setup () == NULL || (folder != NULL && hbx_folder_is_busy (folder));

  if (busy)
    finished = g_get_monotonic_time ();
  return busy;
}

static gboolean
is_unmerged (void)
{
  return !hbx_document_get_modified (HBX_DOCUMENT (hbx_open_setup_get_patch (get_setup ())));
}

static void
report (const char *what)
{
  stalls_run (is_busy);
  stalls_report (what, folder != NULL ? hbx_folder_get_listing (folder)->rows->len
                                      : hbx_open_setup_get_setup (get_setup ())->records->len);
}

static void
show_view (const char *name)
{
  gtk_stack_set_visible_child_name (hbx_view_test_find (window, "views"), name);
}

static void
work_on_records (void)
{
  HbxWinners *winners = hbx_open_setup_get_winners (get_setup ());
  HbxPluginDocument *patch = hbx_open_setup_get_patch (get_setup ());

  gtk_widget_activate_action (hbx_view_test_find (window, "browser"), "setup.merge", NULL);
  stalls_run (is_unmerged);
  report ("merging all conflicts");
  g_assert_true (hbx_view_test_shows (window, "No conflicts"));
  show_view ("form");
  report ("showing the form");
  show_view ("grid");
  report ("showing all parts");
  g_assert_cmpint (
      hbx_test_edit (hbx_winners_get_view (winners), "part_type=1", "damage_multiplier*=2", NULL),
      >, 0);
  report ("doubling every head");
  hbx_document_undo (HBX_DOCUMENT (patch));
  report ("undoing that");
  show_view ("plugins");
  report ("showing the plugins");
}

int
main (int argc, char **argv)
{
  g_autoptr (HbxApplication) application = NULL;
  gint64 start, records;

  gtk_init ();
  hbx_settings_install (g_settings_new (HBX_APP_ID));
  application = hbx_application_new (NULL);
  window = hbx_view_test_new_window (application);
  gtk_window_present (GTK_WINDOW (window));
  stalls_run (is_idle);
  stalls_start (GTK_WINDOW (window));

  start = g_get_monotonic_time ();
  hbx_setup_flow_open (window, argv[1], NULL, NULL);
  report ("opening");
  records = finished - start;
  g_assert_true (hbx_view_test_shows (window, "conflicts"));
  work_on_records ();

  start = g_get_monotonic_time ();
  show_view ("meshes");
  folder = hbx_folder_page_get_folder (
      HBX_FOLDER_PAGE (gtk_widget_get_first_child (hbx_view_test_find (window, "meshes"))));
  report ("indexing and reading the meshes");
  printf ("the records show in %.2f of the time that the meshes take (%.0f ms, %.0f ms)\n",
          (double) records / (double) (finished - start), (double) records / 1000,
          (double) (finished - start) / 1000);
  hbx_open_setup_reload (get_setup (), NULL);
  report ("reading it again");
  return stalls_missed ();
}
