package tabular

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/data/table"
	"github.com/annet/annet/internal/sample"
)

// The wanted values are scikit-learn's, for the model and then for its dummy: accuracy_score,
// balanced_accuracy_score, macro f1_score and roc_auc_score, and log_loss. The small
// cases are full of ties, and the large ones outgrow a tally's room.
func TestMeasuresOfClasses(t *testing.T) {
	for _, c := range []struct {
		rows, classes int
		want          []float64
	}{
		{200, 2, []float64{86, 92.26519337, 74.59626202, 0.97164874, 0.40023198, 90.5, 50, 47.50656168, 0.5, 0.31395585}},
		{200, 4, []float64{67, 66.37137878, 66.48653656, 0.85635255, 0.95884073, 31, 25, 11.83206107, 0.5, 1.37616419}},
		{300_000, 2, []float64{79.233, 79.23264346, 64.17914096, 0.89564168, 0.43939445, 90.909, 50, 47.61902268, 0.5, 0.30463819}},
		{120_000, 3, []float64{70.36583333, 70.12193293, 69.75941865, 0.86412959, 0.73736012, 42.8625, 33.33333333, 20.00174993, 0.5, 1.07897048}},
	} {
		labels, p := make([]int, c.rows), mat.NewDense(c.rows, c.classes, nil)
		coarse := func(v, step float64, round func(float64) float64) float64 {
			if c.rows > 200 {
				return v
			}
			return round(v/step) * step
		}
		for i := range labels {
			if c.classes > 2 {
				labels[i] = int((int64(i)*int64(i)/3+int64(i)/7)%int64(2*c.classes+1)) % c.classes
			} else if i%11 == 0 {
				labels[i] = 1
			}
			row := p.RawRowView(i)
			row[labels[i]] = 0.9
			for k := range row {
				row[k] = math.Exp(coarse(row[k]+math.Sin(float64(i*(k+1))*1.7), 0.25, math.Floor))
			}
			sum := floats.Sum(row)
			for k := range row {
				row[k] = coarse(row[k]/sum, 0x1p-20, math.Round)
			}
		}
		scorer := newScorer(table.Classification, sample.Others(c.classes, nil), true)
		scorer.addLabels(labels, p)
		s := scorer.finish(make([]string, c.classes))
		var got []float64
		for _, s := range []*Score{s, s.Baseline()} {
			got = append(got, s.Accuracy(), s.BalancedAccuracy(), s.F1(), s.AUC(), s.LogLoss())
		}
		if !floats.EqualApprox(got, c.want, 1e-7) || len(scorer.others[0].bins)+len(scorer.others[1].bins) > sharedRoom {
			t.Errorf("%d rows, %d classes: got %v, want %v", c.rows, c.classes, got, c.want)
		}
	}
}

// The wanted values are scikit-learn's RMSE, MAE and R² on all the rows, which come here in two folds.
func TestMeasuresOfRegression(t *testing.T) {
	for rows, want := range map[int][]float64{
		200:     {0.70892769, 0.63854221, 0.91821940, 2.47900145, 2.13491107, 0},
		600_000: {0.70710609, 0.63661890, 0.91810576, 2.47091547, 2.13118417, 0},
	} {
		y, predicted := make([]float64, rows), make([]float64, rows)
		for i := range y {
			y[i] = 1e6 + math.Exp(2*math.Sin(float64(i)*1.7))
			predicted[i] = y[i] + math.Cos(float64(i)*0.3)
		}
		fold := func(lo, hi int) Fold {
			s := newScorer(table.Regression, nil, false)
			s.addValues(y[lo:hi], mat.NewDense(hi-lo, 1, predicted[lo:hi]))
			return Fold{Score: s.finish(nil)}
		}
		s := pool([]Fold{fold(0, 7), fold(7, rows)})
		b := s.Baseline()
		if got := []float64{s.RMSE(), s.MAE(), s.R2(), b.RMSE(), b.MAE(), b.R2()}; !floats.EqualApprox(got, want, 1e-7) {
			t.Errorf("%d rows: got %v, want %v", rows, got, want)
		}
	}
}
