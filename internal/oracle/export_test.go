package oracle

// ExecuteGranted lets a test treat any case as granted.
var ExecuteGranted = (*Oracle).executeGranted
