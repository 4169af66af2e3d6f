"""The setting that a mistaken name was meant to be."""

from collections.abc import Iterable
from difflib import get_close_matches

# What scikit-learn, Keras, PyTorch and textbooks call each setting.
OTHER_NAMES = {
    "eta": "learning_rate lr learning_rate_init eta0 step_size rate η",
    "alpha": "momentum beta beta1 beta_1 betas α",
    "hidden": "hidden_layer_sizes hidden_layers hidden_units hidden_size hidden_dim n_hidden "
    "layers n_layers num_layers units neurons",
    "activation": "activation_function activation_fn hidden_activation nonlinearity",
    "output": "output_activation out_activation final_activation",
    "loss": "criterion loss_fn loss_function cost objective",
    "batch": "batch_size minibatch bs",
    "order": "shuffle",
    "decay": "lr_decay lr_scheduler scheduler schedule",
    "final_eta": "min_lr eta_min end_learning_rate",
    "epochs": "max_iter n_iter iterations n_epochs num_epochs max_epochs",
    "tolerance": "tol",
    "patience": "n_iter_no_change early_stopping",
    "seed": "random_state random_seed manual_seed",
    "init": "kernel_initializer initializer weight_init",
    "optimizer": "solver optim nesterov nesterovs_momentum",
    "penalty": "regularization regularizer kernel_regularizer",
    "strength": "weight_decay l1 l2 lambda regularization_rate",
    "scale": "normalize standardize scaler",
    "points": "n_samples samples",
    "train_share": "train_size test_size validation_split validation_fraction",
    "data": "dataset",
}
_MEANT = {other: name for name, others in OTHER_NAMES.items() for other in others.split()}


def meant_name(mistaken: str, names: Iterable[str]) -> str | None:
    """Return the one of `names` that is called this elsewhere, or is spelled nearly so."""
    known = {name: name for name in names}
    known = {other: name for other, name in _MEANT.items() if name in known} | known
    close = get_close_matches(mistaken.lower(), known, n=1, cutoff=0.65)
    return known[close[0]] if close else None
