"""The machinery behind the modules golly and petri. Scripts do not import it."""
