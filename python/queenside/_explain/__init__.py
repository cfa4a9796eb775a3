"""Recording a user's code as it runs, and finding its first mistake."""
