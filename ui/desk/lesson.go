package desk

import (
	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/core/action"
)

// ForLesson returns a desk on the same window for a lesson's tabs. They start
// from their defaults, and the user's preferences are out of their reach.
func (d *Desk) ForLesson(env *action.Env) *Desk {
	lesson := New(d.Window, forgetful{d.Prefs}, env)
	lesson.Do, lesson.Fail = d.Do, d.Fail
	return lesson
}

// forgetful is preferences that hold none of the kinds of value that tabs store.
type forgetful struct{ fyne.Preferences }

func (forgetful) Bool(string) bool                                     { return false }
func (forgetful) BoolWithFallback(_ string, v bool) bool               { return v }
func (forgetful) SetBool(string, bool)                                 {}
func (forgetful) Float(string) float64                                 { return 0 }
func (forgetful) FloatWithFallback(_ string, v float64) float64        { return v }
func (forgetful) SetFloat(string, float64)                             {}
func (forgetful) Int(string) int                                       { return 0 }
func (forgetful) IntWithFallback(_ string, v int) int                  { return v }
func (forgetful) SetInt(string, int)                                   {}
func (forgetful) String(string) string                                 { return "" }
func (forgetful) StringWithFallback(_, v string) string                { return v }
func (forgetful) SetString(string, string)                             {}
func (forgetful) StringList(string) []string                           { return nil }
func (forgetful) StringListWithFallback(_ string, v []string) []string { return v }
func (forgetful) SetStringList(string, []string)                       {}
func (forgetful) RemoveValue(string)                                   {}
