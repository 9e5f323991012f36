"""Tables, forms, plans and other documents."""
