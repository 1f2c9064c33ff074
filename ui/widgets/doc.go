// Package widgets holds what two or more tabs share: the graph canvas, drawings,
// charts, tables, dialogs, and the controls that the keyboard can work.
//
// Fyne hands a key to the focused control alone, and its own controls drop the
// keys that they have no use for. So take [Button], [Entry], [Select], [Check],
// [List] and [Table] from here: they pass Escape and Return on to their dialog,
// scroll into view when they get the focus, and show that they have it.
package widgets
