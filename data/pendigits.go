package data

var pendigits = Entry{
	Name: "pendigits", Title: "Pendigits", Licence: "CC BY 4.0",
	Credit: "Alpaydin and Alimoglu 1996, doi:10.24432/C5MG6K",
	Files: []File{
		{"pendigits.tra", 502098, "e2b9eb9f0d0467e2b64a4816a3420edf2b8043447576f4b84337aba44a9f97d3"},
		{"pendigits.tes", 234366, "8bd03229c5c5291fefe43e45465dd948d2645bf23328b9d993e0b777666b2015"},
	},
	Table: &Layout{Inputs: 16, LabelAt: 16, Largest: 100, Classes: digits},
}
