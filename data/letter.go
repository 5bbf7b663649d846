package data

import "strings"

var letter = Entry{
	Name: "letter", Title: "Letter", Licence: "CC BY 4.0",
	Credit: "Slate 1991, doi:10.24432/C5ZP40",
	Files: []File{
		{"letter-recognition.data", 712565, "2b89f3602cf768d3c8355267d2f13f2417809e101fc2b5ceee10db19a60de6e2"},
	},
	Table: &Layout{Inputs: 16, Largest: 15, Classes: strings.Split("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "")},
}
