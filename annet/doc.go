// Package annet trains multilayer networks in closed form, with no gradients,
// as in K.-A. Toh, "Kernel and Range Approach to Analytic Network Learning"
// (2018), doi:10.2991/ijndc.2018.7.1.3.
//
// Let H₀ be the inputs behind a column of ones. A network of n layers computes
//
//	Hₖ = atan(Hₖ₋₁Wₖ)  for k < n,  and the output Hₙ₋₁Wₙ.
//
// The hidden weights are written down from the data, in the way that the
// [Variant] names, and the last are Wₙ = pinv(Hₙ₋₁)·Y.
//
// [Fit] does regression and [FitClassifier] classification; [CrossValidate]
// scores a classifier, sharing work between folds. None changes its arguments,
// and the same seed gives the same digits on any number of threads.
//
// The method is sensitive to the scale of its inputs. They are taken as given
// unless [Config.Scaling] says otherwise; the paper's benchmarks lie in [0, 1].
package annet
