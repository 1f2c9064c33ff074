// Package table reads and writes delimited text. A [Reader] takes a table as
// people and spreadsheets save it; a [Writer] makes CSV that is safe to open in
// a spreadsheet.
package table
