// Package widgets holds what two or more tabs share: the graph canvas, charts,
// tables, a result's headline, fields, dialogs, and the frame that places them.
//
// Fyne hands a key to the focused control alone, and its own controls drop the
// keys that they have no use for. So take [Button], [Entry], [Select], [Check],
// [List] and [Grid] from here: they pass Escape and Return on to their dialog,
// scroll into view when they get the focus, and show that they have it. Wrap a
// row of pages in [Turnable], for Tab to stop at it.
package widgets
