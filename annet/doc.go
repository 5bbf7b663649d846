// Package annet trains multilayer networks in closed form, with no gradients,
// as in K.-A. Toh, "Kernel and Range Approach to Analytic Network Learning"
// (2018), doi:10.2991/ijndc.2018.7.1.3.
//
// Let H₀ be the inputs behind a column of ones. A network of n layers computes
//
//	Hₖ = atan(Hₖ₋₁Wₖ)  for k < n,  and the output Hₙ₋₁Wₙ.
//
// The hidden weights are written down from the data, in the way that the
// [Variant] names, and in the paper the last are Wₙ = pinv(Hₙ₋₁)·Y. Another
// [Activation] can take the place of atan.
//
// [Fit] does regression and [FitClassifier] classification; [CrossValidate]
// scores a classifier, sharing work between folds. None changes its arguments,
// and the same seed gives the same digits on any number of threads.
//
// The zero [Config] is the [Tuned] network, which takes inputs in any units and
// needs no settings. The paper's variants are sensitive to the scale of their
// inputs, and take them as given unless [Config.Scaling] says otherwise; the
// paper's benchmarks lie in [0, 1].
//
// [Network.Save] and [Load] keep a network in a file. Package tabular adds named
// columns, categories and missing cells.
package annet
