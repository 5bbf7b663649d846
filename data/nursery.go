package data

var nursery = Entry{
	Name: "nursery", Title: "Nursery", Licence: "CC BY 4.0",
	Credit: "Rajkovic 1989, doi:10.24432/C5P88W",
	Files: []File{
		{"nursery.data", 1059371, "8e0389c3dd37590248a921c2726d869ee96b817761a35eb8416afa24f31f931d"},
	},
	Table: &Layout{
		Inputs: 8, LabelAt: 8,
		Levels: [][]string{
			{"usual", "pretentious", "great_pret"},
			{"proper", "less_proper", "improper", "critical", "very_crit"},
			{"complete", "completed", "incomplete", "foster"},
			{"1", "2", "3", "more"},
			{"convenient", "less_conv", "critical"},
			{"convenient", "inconv"},
			{"nonprob", "slightly_prob", "problematic"},
			{"recommended", "priority", "not_recom"},
		},
		Classes: []string{"not_recom", "priority", "spec_prior", "very_recom"},
		Merged:  map[string]string{"recommend": "very_recom"},
	},
}
