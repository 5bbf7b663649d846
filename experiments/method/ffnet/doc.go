// Package ffnet is the paper's FFnet: a feedforward network with a bias in
// every layer and a linear output, trained by Levenberg-Marquardt in the way
// of MATLAB's feedforwardnet and trainlm.
//
// Constant inputs are dropped, and the other inputs and the targets are mapped
// to [−1, 1]. The rows are divided at random: 15% validate, 15% are MATLAB's
// test set and go unused, and the rest train. Hidden layers start by the rule
// of Nguyen and Widrow, and the output layer uniform in [−1, 1] (a guess).
//
// Let e be the N errors on the training rows, in the targets' own units, and J
// the outputs' Jacobian. An epoch tries the step
//
//	(JᵀJ/N + μI)⁻¹ Jᵀe/N
//
// with μ ten times larger each time, until the mean squared error falls, and
// then divides μ by ten. μ starts at 1e-3. Training ends for one of the reasons
// under [Stop], and keeps the weights with the least validation error.
//
// J is never stored. With one hidden layer, not even a row of it is formed.
//
// The random numbers are not MATLAB's, so runs compare in distribution only.
// MATLAB has no atan unit: here it starts from the same weights as tanh.
package ffnet
