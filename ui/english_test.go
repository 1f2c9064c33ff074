package ui

import (
	"testing"

	"fyne.io/fyne/v2/lang"
)

func TestFynesOwnWordsAreEnglishUnderAnyLocale(t *testing.T) {
	t.Setenv("LC_ALL", "de_DE.UTF-8")
	for _, languages := range []string{"de_AT", "nb_NO:sv_SE", "pt_BR", "pt_PT", "zh_CN", "ja_JP", "en_GB"} {
		t.Setenv("LANGUAGE", languages)
		if err := lang.AddTranslationsForLocale([]byte("{}"), "en"); err != nil { // Fyne reads the locale again
			t.Fatal(err)
		}
		speakEnglish()
		if cut, name := lang.L("Cut"), lang.X("file.name", "?"); cut != "Cut" || name != "Name" {
			t.Errorf("under %s, Fyne says %q and %q", languages, cut, name)
		}
	}
}
