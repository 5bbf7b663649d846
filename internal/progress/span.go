package progress

// Span maps one stage's progress into its share of the whole. A nil report hears nothing.
func Span(report func(float64), from, to float64) func(float64) {
	return func(done float64) {
		if report != nil {
			report(from + done*(to-from))
		}
	}
}
