package ui

import (
	"encoding/json"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
)

// speakEnglish keeps Fyne's own dialogs and menus in the language of the rest of the window.
// Fyne has no setting for that, so its English words are given as the user's translation.
func speakEnglish() {
	words := map[string]string{"file.name": "Name", "file.parent": "Parent"}
	for _, word := range []string{
		"Advanced", "Cancel", "Confirm", "Copy", "Create Folder", "Cut", "Enter filename", "Error", "Favourites",
		"File", "Folder", "New Folder", "No", "OK", "Open", "Paste", "Quit", "Redo", "Save", "Select all",
		"Show Hidden Files", "Undo", "Yes",
	} {
		words[word] = word
	}
	translation, _ := json.Marshal(words) // strings always encode
	// The user's second language counts where Fyne does not know the first, so all that it knows are covered.
	for _, locale := range []fyne.Locale{
		"cs", "de", "el", "es", "fr", "ja", "pl", "pt", "pt-BR", "ru", "sv", "ta", "uk", "zh-Hans",
	} {
		if lang.L("Cancel") == "Cancel" {
			return
		}
		if err := lang.AddTranslationsForLocale(translation, locale); err != nil {
			fyne.LogError("setting the window's language", err)
		}
	}
}
