package report

import "strings"

// The paper's numbers live here, where no experiment can import them.

type named struct{ id, title string }

var uciSets = []named{{"nursery", "Nursery"}, {"letter", "Letter"}, {"optdigits", "Optdigits"}, {"pendigits", "Pendigits"}}

// outOfMemory stands where Table 1 prints OM.
const outOfMemory = 0

// A methodRow is a row of Table 1, with an accuracy for each of uciSets.
type methodRow struct {
	named
	accuracy [4]float64
}

func (m methodRow) isANnet() bool { return strings.HasPrefix(m.title, "ANnet") }
func (m methodRow) isTuned() bool { return m.named == tuned }
func (m methodRow) isRival() bool { return !m.isANnet() && !m.isTuned() }

var table1 = []methodRow{
	{named{"rm", "RM"}, [4]float64{90.93, 74.14, 95.32, 95.73}},
	{named{"terrp", "TERRP†"}, [4]float64{96.46, 88.20, 98.16, 99.27}},
	{named{"terrm", "TERRM"}, [4]float64{91.69, 78.42, 96.81, 97.28}},
	{named{"svm-poly", "SVM-Poly"}, [4]float64{91.61, 77.22, 95.52, 94.50}},
	{named{"svm-rbf", "SVM-Rbf"}, [4]float64{98.24, 97.14, 99.13, 99.52}},
	{named{"ffnet", "FFnet(2L)"}, [4]float64{98.89, outOfMemory, outOfMemory, outOfMemory}},
	{named{"a-2L", "ANnet(a)-2L"}, [4]float64{92.01, 90.38, 97.41, 98.88}},
	{named{"a-3L", "ANnet(a)-3L"}, [4]float64{89.03, 52.33, 93.69, 91.94}},
	{named{"b-2L", "ANnet(b)-2L"}, [4]float64{95.67, 91.79, 96.82, 99.54}},
	{named{"b-3L", "ANnet(b)-3L"}, [4]float64{92.19, 69.29, 99.06, 98.36}},
}

// paperWidths is from the text of §5.1.
const paperWidths = "For ANnet(a) the paper chose h=500, except h=80 for three layers on Nursery."

func uciID(set named, method methodRow) string { return "uci/" + set.id + "/" + method.id }

// An imageTable is Table 2 or 3.
type imageTable struct {
	named
	number int
	rows   []imageRow
}

// Figure 5 has samples of Optdigits, and the next two those of Tables 2 and 3.
const optdigitsFigure = 5

var optdigits = named{"uci/optdigits", "Optdigits"}

func (it imageTable) figure() int { return optdigitsFigure + it.number - 1 }

type imageRow struct {
	id               string
	train, test, cpu float64
}

var imageTables = []imageTable{
	{named{"mnist", "MNIST"}, 2, []imageRow{
		{"linear", 85.77, 86.03, 18.1719},
		{"a-1000", 91.70, 91.41, 43.6094},
		{"a-5000", 94.49, 92.70, 717.0938},
		{"a-10000", 95.54, 92.56, 3271.2343},
		{"a-27000", 97.64, 90.74, 34111.0313},
		{"b-1000", 94.30, 94.37, 29.1719},
		{"b-5000", 98.17, 97.25, 701.2500},
		{"b-10000", 99.22, 97.85, 3227.0625},
		{"b-27000", 99.93, 98.24, 37267.9844},
	}},
	{named{"cifar10", "CIFAR-10"}, 3, []imageRow{
		{"linear", 40.59, 40.15, 1.6719},
		{"a-1000", 39.58, 38.66, 24.1718},
		{"a-5000", 42.37, 39.13, 573.8594},
		{"a-10000", 43.94, 39.44, 2800.4375},
		{"a-25000", 47.63, 39.16, 24423.1718},
		{"b-1000", 50.42, 47.13, 23.2656},
		{"b-5000", 65.15, 50.58, 608.5000},
		{"b-10000", 75.99, 49.90, 2746.2031},
		{"b-25000", 88.37, 46.93, 37514.9688},
	}},
}

// Published returns every accuracy that the paper prints, by cell id.
func Published() map[string]float64 {
	paper := make(map[string]float64)
	for _, method := range table1 {
		for i, set := range uciSets {
			if method.accuracy[i] != outOfMemory {
				paper[uciID(set, method)] = method.accuracy[i]
			}
		}
	}
	for _, t := range imageTables {
		for _, row := range t.rows {
			paper[t.id+"/"+row.id+"/train"] = row.train
			paper[t.id+"/"+row.id+"/test"] = row.test
		}
	}
	return paper
}

var published = Published()
