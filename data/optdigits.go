package data

var optdigits = Entry{
	Name: "optdigits", Title: "Optdigits", Licence: "CC BY 4.0",
	Credit: "Alpaydin and Kaynak 1998, doi:10.24432/C50P49",
	Files: []File{
		{"optdigits.tra", 563639, "e1b683cc211604fe8fd8c4417e6a69f31380e0c61d4af22e93cc21e9257ffedd"},
		{"optdigits.tes", 264712, "6ebb3d2fee246a4e99363262ddf8a00a3c41bee6014c373ed9d9216ba7f651b8"},
	},
	Table: &Layout{Inputs: 64, LabelAt: 64, Largest: 16, Classes: digits, Side: 8},
}
