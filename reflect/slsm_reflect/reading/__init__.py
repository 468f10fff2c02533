"""The steps from a physical line to an event. `slsm_reflect.reader` runs them."""
