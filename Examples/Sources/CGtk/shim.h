#include <gtk/gtk.h>
#include <stdbool.h>

// Swift cannot ask for the version of a C library, and GTK has announcements only from 4.14.
static inline bool can_announce(void) { return GTK_CHECK_VERSION(4, 14, 0); }

static inline void announce(GtkWidget *widget, const char *words) {
#if GTK_CHECK_VERSION(4, 14, 0)
  gtk_accessible_announce(GTK_ACCESSIBLE(widget), words, GTK_ACCESSIBLE_ANNOUNCEMENT_PRIORITY_MEDIUM);
#endif
}
