import React from 'react'
import ReactDOM from 'react-dom'
import App from './App'
import './styles/shop.css'

ReactDOM.render(<App />, document.getElementById('root'))
