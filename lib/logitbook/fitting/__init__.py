"""What real data needs beyond the formulas. Read them in this order.

The solver: objective, surface, newton, hessian, starts, runs, search, separation
The columns it works on: design, rotation, spans, far_rows, blocks
The public calls: logistic, linear, validation, folds, walk
What goes in and comes out: labels, names, results, tables
The lasso: lasso, active_set
How sure a fit is: uncertainty, inference, resampling
More classes: softmax, softmax_objective, softmax_separation
"""
